import type { Recipe } from '../recipe';
import { SHAM } from '../troupe';
import { triggersModel } from './model';
import { twin } from './twins';

export const RECIPES: Record<string, Recipe> = {
  'bundled-triggers': triggersModel,
  'bundled-trigger-naive': twin('naive'),
  'bundled-trigger-trained': twin('trained'),
  'bundled-trigger-sham': twin('trained', SHAM),
};
