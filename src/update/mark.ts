/** The variable by which the programs that an update has started are known. */
export const UPDATE_MARK = 'HERMES_GUARD_UPDATE';
