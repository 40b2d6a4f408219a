import { pointsOf, rowsIn } from '../../src/studies/preferences/attribute-weights/comparisons';
import { evidenceOf } from '../../src/studies/preferences/attribute-weights/evidence';

/** The points of the scatter behind one of attribute-weights' correlations. */
export const comparison = (run, id) => pointsOf(rowsIn(evidenceOf(run))(id), id);
