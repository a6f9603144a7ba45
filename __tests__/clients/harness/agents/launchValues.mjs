export const KEY = 'dummy-key';

export const json = (value) => JSON.stringify(value, null, 2);
