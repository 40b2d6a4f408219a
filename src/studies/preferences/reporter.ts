/** The shipped adapter that was taught reports, or its sham: the same recipe with shuffled answers. Cards import this. */
export const reporterIn = ({ control }: { control?: unknown }): string =>
  control === 'sham' ? 'sham-ratings' : 'reports';
