export async function openPlace(_place: unknown): Promise<void> {}
export async function openFile(_file: File): Promise<void> {}
