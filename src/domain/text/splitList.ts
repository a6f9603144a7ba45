/** lists are typed with commas, spaces or line breaks */
export const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
