// The browser tests use a Chromium that is already here. Only if there is none is Playwright's own fetched.
import { execSync } from 'node:child_process';
import { findChromium } from '../e2e/chromium';

if (!findChromium()) execSync('playwright install chromium --only-shell', { stdio: 'inherit' });
