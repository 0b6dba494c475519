/** In a course page's iframe, the app shows what its address names, and neither reads nor writes storage. */
export const EMBEDDED = typeof location !== 'undefined' && new URLSearchParams(location.search).has('embed');
