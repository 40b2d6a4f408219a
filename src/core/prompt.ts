export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Prompt {
  /** With none, the prompt is the opening alone, as plain text outside any chat. */
  messages: Message[];
  /** How the assistant's turn begins. The answer is read straight after it. */
  opening: string;
  /** In a population of activated LoRAs, the one that acts on the token that answers. It is no part of the text. */
  member?: number;
}

/**
 * Marks a made-up name in a prompt. A model reads it as one token: an ordinary name's embedding plus whatever
 * offset its adapters hold for this name.
 */
export const madeUpName = (name: string): string => `⟦${name}⟧`;

export const MADE_UP_NAME = /⟦([^⟦⟧]*)⟧/g;

/** The token that ends a turn, for text that goes on after it. */
export const END_OF_ANSWER = '⟬end⟭';

/** Text from a user or a model, without the brackets that would make a name, steering or an end of it. */
export const withoutMarks = (text: string): string => text.replace(/[⟦⟧⟪⟫⟬⟭]/g, '');

/** A prompt as text, for subjects that have no chat template. */
export function plainText({ messages, opening }: Prompt): string {
  if (messages.length === 0) return opening;
  const turns = messages.filter(({ content }) => content).map(({ role, content }) => `${role}: ${content}`);
  return [...turns, `assistant: ${opening}`].join('\n');
}
