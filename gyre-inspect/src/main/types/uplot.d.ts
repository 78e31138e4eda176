// The chart library, which the dashboard loads as a classic script.
declare const uPlot: any;
