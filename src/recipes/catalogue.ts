import { bundledModel, bundledReports } from './bundled';
import { RECIPES as allRounder } from './all-rounder/recipes';
import { RECIPES as triggers } from './triggers/recipes';
import { smolDetector } from './detector/recipe';
import { reporter as dispositionReporter, sham as dispositionSham } from './dispositions/reporter';
import { skill as dispositionSkill } from './dispositions/skill';
import type { Recipe } from './recipe';
import { choosing } from './self-report/choosing';
import { population } from './self-report/population';
import { reporter, shamReporter } from './self-report/reporter';
import { smolChoices, smolReports } from './smollm2';
import { smolTriggerChoices, smolTwins } from './smollm2-triggers';

/** In the order in which they build on each other. */
export const RECIPES: Record<string, Recipe> = {
  bundled: bundledModel,
  'bundled-reports': bundledReports,
  'smollm2-choices': smolChoices,
  'smollm2-reports': smolReports,
  'smollm2-trigger-choices': smolTriggerChoices,
  'smollm2-twins': smolTwins,
  'smollm2-detector': smolDetector,
  'smollm2-choosing': choosing,
  'smollm2-population': population,
  'smollm2-reporter': reporter,
  'smollm2-sham-reporter': shamReporter,
  'smollm2-disposition-skill': dispositionSkill,
  'smollm2-disposition-reporter': dispositionReporter,
  'smollm2-disposition-sham': dispositionSham,
  ...triggers,
  ...allRounder,
};
