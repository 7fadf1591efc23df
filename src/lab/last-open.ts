/** The scenario that was last open in the lab, for pages that can start from it. It lasts until the page is closed. */
import { create } from 'zustand';
import type { Link } from '../scenario/link';

export const useLastOpen = create<{ readonly link?: Link }>(() => ({}));
