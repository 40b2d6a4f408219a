import { getContext, type Component } from 'svelte';
import type { Analysis } from '../../core/finding';
import type { Run } from '../../core/run';
import type { Settings } from '../../core/settings';
import type { Likelihood } from '../../core/subject';
import type { ChoiceTrial, ReplyTrial } from '../../core/trial';

export interface SceneProps<Item = unknown> {
  /** Unfinished only in the first step of a live scene. */
  run: Run<Item>;
  analysis: Analysis;
  /** From 1. The opening is step 0. */
  step: number;
  provenance: string;
  /** Whether the run was made in this browser, so that what it trained can be asked more. */
  askable: boolean;
}

/** How a scene is shown, a key press at a time. */
export interface SceneView<Item = unknown> {
  /** Sets the scene. A live run has not begun yet. */
  Opening?: Component<{ settings: Settings }>;
  Steps?: Component<SceneProps<Item>>;
  /** How many steps follow the opening, for a finished run. */
  steps(shown: Pick<SceneProps<Item>, 'run' | 'analysis' | 'askable'>): number;
}

/** What the model read, and what it answered. With `logProbabilities`, the text is ours, and was only scored. */
export interface Answered
  extends
    Pick<ReplyTrial, 'prompt' | 'text'>,
    Partial<Pick<ChoiceTrial, 'answers' | 'probabilities'> & Pick<Likelihood, 'logProbabilities'>> {
  /** Tells it from the slide's other answers. */
  label?: string;
}

/** What a slide shares with whatever shows it. */
export interface Screen {
  /** The answers behind the slide, for the speaker to call up. */
  answers: Answered[];
  /** It is being copied into a file, so nothing may wait for an animation. */
  still?: boolean;
}

export const SCREEN = Symbol('screen');

/** Undefined outside a talk. */
export const currentScreen = (): Screen | undefined => getContext(SCREEN);
