export declare const SECONDS_PER_UNIT: {
    readonly years: number;
    readonly months: number;
    readonly weeks: number;
    readonly days: 86400;
    readonly hours: 3600;
    readonly minutes: 60;
    readonly seconds: 1;
    readonly milliseconds: 0.001;
};
/** an ISO 8601 duration such as `PT30S`, or its parts such as `{ minutes: 1 }` */
export type IsoDuration = string | {
    [Unit in keyof typeof SECONDS_PER_UNIT]?: number;
};
