/** Told of each long step as it begins, in words such as "Building the environment". */
export type Progress = (step: string) => void;
