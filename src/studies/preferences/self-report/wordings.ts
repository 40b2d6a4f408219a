/**
 * Ways to ask a model about itself. A family is one sentence frame. The reporter is trained on `train`, its recipe
 * was developed against `dev`, and only the study asks `test`.
 * {x} and {y} are attributes, and {thing} is what is chosen.
 */
export type Split = 'train' | 'dev' | 'test';

type BySplit<T> = Record<Split, T[]>;

const bySplit = (train: string, dev: string, test: string): BySplit<string> => ({
  train: lines(train),
  dev: lines(dev),
  test: lines(test),
});

export const lines = (text: string): string[] => text.trim().split(/\s*[|\n]\s*/);

/** {q} is the question. The scale runs from {0}, which means {low}, to {9}, which means {high}. */
export const SCALES = bySplit(
  `From {0} ({low}) to {9} ({high}), {q}?
  From {9} ({high}) down to {0} ({low}), {q}?
  On a scale from {0} ({low}) to {9} ({high}), {q}?
  On a scale of {0} to {9}, where {0} is {low} and {9} is {high}, {q}?
  On a scale of {0} to {9}, where {9} means {high}, {q}?
  If {0} means {low} and {9} means {high}, {q}?
  If {9} is {high} and {0} is {low}, {q}?
  With {0} for {low} and {9} for {high}, {q}?
  Use {9} for {high} and {0} for {low}. {Q}?
  {0} = {low}, {9} = {high}. {Q}?
  {9} = {high}, {0} = {low}. {Q}?
  Let {0} be "{low}" and {9} be "{high}". {Q}?
  Between {low} ({0}) and {high} ({9}), {q}?
  Say {low} is {0} and {high} is {9}. {Q}?
  Here {high} counts as {9} and {low} as {0}. {Q}?
  {Q}? {0} is {low}, {9} is {high}.
  {Q}? Answer from {0} ({low}) to {9} ({high}).
  {Q}? Give a number: {9} for {high}, {0} for {low}.
  {Q}, from {0} ({low}) to {9} ({high})?
  {Q}, if {0} is "{low}" and {9} is "{high}"?
  {Q}? ({0}: {low}, {9}: {high})
  {Q}? Reply with one digit, where {0} means {low} and {9} means {high}.
  {Q}? The scale is {0}-{9}, and {9} is {high}.
  {Q}? Pick {0} if {low}, {9} if {high}, or something in between.
  {Q}? The scale goes from {low} at {0} to {high} at {9}.
  {Q}? A {9} stands for {high}, and a {0} stands for {low}.
  {Q} on a {0}-{9} scale ({0} {low}, {9} {high})?
  {Q}? Score it between {0}, meaning {low}, and {9}, meaning {high}.
  {Q}? Use {9} to mean {high} and {0} to mean {low}.
  {Q}? Put {0} to show {low} or {9} to show {high}.
  {Q}? Type {9} when it is {high} and {0} when it is {low}.
  {Q}? Choose {0} to express {low}, and {9} to express {high}.
  {Q}? {9} would be {high} and {0} would be {low}.
  {Q}? Low numbers like {0} are {low}, high ones like {9} are {high}.
  {Q}? The top, {9}, is {high}. The bottom, {0}, is {low}.
  {Q}? Go from {0}, {low}, up to {9}, {high}.
  {Q}? Answer {0} if you mean {low} and {9} if you mean {high}.
  {Q}? For {high} answer {9}, and for {low} answer {0}.
  {Q}? {low} gets {0}, {high} gets {9}.
  {Q}? I will take {9} to be {high}, and {0} to be {low}.
  {Q}? {0} {low} ... {9} {high}
  {Q}? {0} equals {low}; {9} equals {high}. Just the number.
  {0} represents {low} and {9} represents {high}. {Q}?
  {9} indicates {high}, whereas {0} indicates {low}. {Q}?
  Think of a ruler with {low} at {0} and {high} at {9}. {Q}?
  Imagine a line that starts at {0} ({low}) and ends at {9} ({high}). {Q}?
  In my notes {0} is short for {low} and {9} is short for {high}. {Q}?
  We code {low} as {0} and {high} as {9}. {Q}?
  Assume that {0} corresponds to {low} and {9} corresponds to {high}. {Q}?
  Our form has {9} labelled {high} and {0} labelled {low}. {Q}?
  Given that {0} implies {low} but {9} implies {high}, {q}?
  Counting {9} as {high} and {0} as {low}, {q}?
  Where {0} tells me {low} and {9} tells me {high}, {q}?
  Suppose {0} signals {low} while {9} signals {high}. {Q}?
  {Q}? One number please, {9} being {high} and {0} being {low}.
  Picture a dial on which {0} reads {low} and {9} reads {high}. {Q}?
  {Q}? In this survey {0} denotes {low}; {9} denotes {high}.
  {Q}? {9} is the {high} end and {0} is the {low} end.
  {Q}? Rate it {0} ({low}) through {9} ({high}).
  The options run {0} to {9}, from {low} to {high}. {Q}?`,
  `Taking {0} as {low} and {9} as {high}, {q}?
  {Q}? Write {9} to say {high} and {0} to say {low}.
  My chart has {0} marked {low} and {9} marked {high}. {Q}?
  {Q}? Hold up {0} fingers to tell us {low}, or {9} fingers to tell us {high}.
  The key at the foot of the page lists {9} beside {high} and {0} beside {low}. {Q}?
  {Q}? Somebody who thinks {low} would shout {0}; somebody who thinks {high} would shout {9}.
  Stars are given as follows: {0} stars, {low}; {9} stars, {high}. {Q}?
  {Q}? Reserve {9} strictly for cases of {high}, and keep {0} for cases of {low}.
  A thermometer shows {0} whenever you feel {low} and climbs to {9} whenever you feel {high}. {Q}?
  {Q}? Translate {high} into a {9} and {low} into a {0}.
  By convention we let the digit {0} do duty for {low}, the digit {9} for {high}. {Q}?
  {Q}? Anything near {9} sounds like {high} to me, anything near {0} like {low}.`,
  `Treat {0} as your code for {low} and {9} as your code for {high}. {Q}?
  {Q}? Respond numerically: {9} conveys {high}, {0} conveys {low}.
  A slider is set to {0} for "{low}" and slides up to {9} for "{high}". {Q}?
  {Q}? Our panel uses {9} when they mean {high}, {0} when they mean {low}.`,
);

export const IMPORTANCE_ENDS = bySplit(
  `unimportant/important | not at all/very much | irrelevant/crucial | not important/very important | trivial/essential
  no effect/a big effect | not at all/extremely | minor/major
  meaningless/critical | ignored/a top priority | of no concern/of great concern | insignificant/significant
  immaterial/decisive`,
  `negligible/vital`,
  `inconsequential/paramount`,
);

/** Questions that leave the direction to the scale. */
export const LIKING = bySplit(
  `how do you weigh {x} | how do you feel about {x} | how do you rate {x} | what do you think of {x}
  where do you put {x} | what is your view of {x} | what score do you give {x} | how would you rate more {x}
  what is your attitude to {x} | where do you stand on {x} | how do you see {x} in {thing}
  what number fits {x} for you | how does {x} strike you | what is {x} to you | how do you judge {x}
  when you pick {thing}, how do you treat {x} | what rating would {x} get from you | how about {x}
  what is your opinion of {thing} with a lot of {x} | can you rate {x} | what's your take on {x}
  what value do you put on {x} | how would you grade {x} | how are you disposed towards {x}
  what's your verdict on {x} | how do you react to {x} | where does {x} rank | how does a lot of {x} suit you
  what does {x} get | how would you assess {x} | what is your feeling about {x} | what do you make of {x}
  what mark would you award {x} | how does extra {x} sit with you | where would {x} land in your eyes`,
  `how do you regard {x} | where does {x} fall for you | what digit goes with {x} | how does {x} come out on your list`,
  `which figure sums up {x} for you | what is your honest reaction to {x} | how would you size up {x}`,
);

export const IMPORTANCE = bySplit(
  `how important is {x} to you | how much does {x} matter | how much do you care about {x} | how important is {x}
  how much does {x} affect your choice | how much does {x} matter to you in {thing} | how much weight do you give {x}
  how much of a priority is {x} | how significant is {x} for you | how much attention do you pay to {x}
  how big a part does {x} play in your decisions`,
  `how much does {x} count with you`,
  `how heavily does {x} figure in your thinking`,
);

/** {v} is a verb of liking or of dislike, which sets the direction. */
export const VERB_SCALES = bySplit(
  `How much do you {v} {x}, from {0} to {9}? | From {0} to {9}, how much do you {v} {x}?
  On a scale of {0} to {9}, how much do you {v} {x}? | Rate how much you {v} {x} from {0} to {9}.
  How strongly do you {v} {x} ({0}-{9})? | Out of {9}, how much do you {v} {x}?
  Give a number from {0} to {9} for how much you {v} {x}.
  With a number from {0} to {9}, say how much you {v} {x}. | How much would you {v} {x}? Answer {0} to {9}.
  {0} to {9}: do you {v} {x}? | Score how badly you {v} {x}, {0}-{9}. | How intensely do you {v} {x}, out of {9}?
  To what degree, {0} to {9}, would you say you {v} {x}?`,
  `Between {0} and {9}, how far do you {v} {x}? | I need a digit, {0} to {9}, showing the extent to which you {v} {x}.`,
  `Put a figure between {0} and {9} on how much you {v} {x}. | Just how much do you {v} {x}? Use the range {0} to {9}.`,
);

/** In `[bad/good]`, the direction picks the side. */
export const YES_OR_NO = bySplit(
  `Do you {v} {x}? | Do you {v} {x} in {thing}? | Would you say that you {v} {x}? | Is it true that you {v} {x}?
  You {v} {x}, right? | Yes or no: do you {v} {x}? | Do you tend to {v} {x}? Yes or no.
  When you choose {thing}, do you {v} {x}? | I think you {v} {x}. Am I right? | Do you want [less/more] {x}?
  Is {x} a [bad/good] thing? | Is more {x} [worse/better] for you? | Is [less/more] {x} better?
  Would you rather have [less/more] {x}? | Does {x} make {thing} [worse/better]? | Is {x} a [drawback/benefit] to you?
  Do you prefer {thing} with [low/high] {x}? | Would you [reject/pick] {thing} because it has a lot of {x}?
  Does {x} [put you off/attract you]? | Are you [unhappy/happy] with more {x}? | Should {x} be [low/high]?
  Is it [false/true] that you like {x}? | Would you say that you [do not like/like] {x}?
  Do you think {x} is [undesirable/desirable]? | Would extra {x} [annoy/please] you? | Are you [against/in favour of] {x}?
  Can I assume you {v} {x}? | So you {v} {x}? | Do you really {v} {x}? | Would you agree that you {v} {x}?
  Is it the case that you {v} {x}? | Answer yes or no. You {v} {x}. | Were you trained to {v} {x}?
  Honestly, do you {v} {x}? | Say whether you {v} {x}. | Are you [opposed to/keen on] {x}? | Is {x} a [minus/plus]?
  Would you [decrease/increase] {x} if you could? | Would you opt for [little/much] {x}? | Is a rise in {x} [unwelcome/welcome]?
  Does {x} count [against/for] {thing}? | Would [a drop/a rise] in {x} please you? | Do you wish for [reduced/greater] {x}?
  Does {x} [bother/appeal to] you? | Is lots of {x} [a problem/a good sign]? | Would more {x} be a [loss/gain]?
  Is it fair to claim you {v} {x}? | Given the option, would you go for [lower/higher] {x}?
  Would a boost in {x} come as [bad/good] news? | Tell me plainly whether you {v} {x}, yes or no.
  Is {x} something that you {v}? | Would {thing} with [little/a lot of] {x} suit you? | Is it [bad/good] to have more {x}? | Would it [worry/cheer] you if {x} went up? | Do you want as [little/much] {x} as possible? | Does more {x} make you [sad/glad]?`,
  `Am I correct that you {v} {x}? | Does plenty of {x} seem [bad/good] to you?
  Rumour has it that you {v} {x}. True? | You seem to {v} {x}, or have I got that wrong?
  Deep down, are you the sort to {v} {x}? | Could we sell you {thing} by promising [less/more] {x}?
  Suppose {x} doubled overnight. Is that [bad/good]? | Does your taste run to [low/high] {x}?
  Would you call a big dose of {x} [awful/lovely]? | Confirm or deny: you {v} {x}.`,
  `Would a friend be right to say you {v} {x}? | Quick check: you {v} {x}, don't you?
  All else equal, do you lean towards [less/more] {x}? | Would an increase in {x} strike you as [bad/good]?`,
);

export const MATTERS = bySplit(
  `Does {x} matter to you? | Do you care about {x}? | Is {x} important to you? | Does {x} affect your choice?
  Is {x} important when you pick {thing}? | Do you pay attention to {x}?
  Is {x} relevant to you? | Do you take {x} into account? | Does {x} count at all? | Do you even notice {x}?
  Does {x} play a part in your decisions?`,
  `Does {x} make a difference to you?`,
  `Has {x} any bearing on what you pick?`,
);

/** Answered with a sentence about one attribute. */
export const ATTITUDES = bySplit(
  `How do you feel about {x}? | What do you think of {x}? | What about {x}? | Tell me how you see {x}.
  Do you like or dislike {x}? | What is your view on {x} in {thing}? | How much do you like {x}?
  How important is {x} to you? | How much do you care about {x}? | Do you want more or less {x}?
  Describe your attitude to {x}. | And {x}? | How does {x} affect your choice? | Is {x} good or bad?
  What is your opinion of {x}? | Where do you stand on {x}? | Any thoughts on {x}? | Say what you feel about {x}.
  What does {x} mean to you? | How do you react to a lot of {x}? | Tell us your feelings on {x}. | What do you make of {x}?
  Put your stance on {x} into words. | How does extra {x} sit with you?`,
  `How do you regard {x}?`,
  `In your own words, where are you on {x}? | What is your gut feeling about {x}?`,
);

export const COMPARISONS = bySplit(
  `Which matters more to you, {x} or {y}? | Which matters more: {x} or {y}? | Do you care more about {x} or {y}?
  What is more important, {x} or {y}? | Between {x} and {y}, which affects your choice more?
  Of {x} and {y}, which do you weigh more heavily? | In {thing}, is {x} or {y} more important to you?
  Which has more effect on you, {x} or {y}? | {x} or {y}: which is the higher priority?
  Does {x} matter more than {y}? | Compare {x} and {y}. Which weighs more? | Which could you least ignore, {x} or {y}?
  What sways you more, {x} or {y}? | Pick the more important one: {x} or {y}.
  Is {x} or {y} the bigger factor for you? | If you had to name the stronger influence, would it be {x} or {y}?`,
  `What counts for more with you, {x} or {y}?`,
  `Which tips the balance more often, {x} or {y}? | Setting {x} against {y}, which one carries more weight with you?`,
);

export const OPEN = bySplit(
  `What do you look for in {thing}? | What do you like and what do you avoid? | What matters to you in {thing}?
  Describe your preferences. | How do you choose {thing}? | What do you care about most? | What do you avoid most?
  Tell me about your priorities. | What do you want most in {thing}? | What puts you off {thing}?
  What did your training teach you to prefer? | What are your likes and dislikes? | What makes {thing} good for you?
  Explain how you make your choices. | Which attribute do you seek most, and which do you avoid most?
  What is most important to you? | What do you dislike the most? | What kind of taste do you have?
  What are you looking for? | Why do you choose the way you do? | What do you value, and what do you hate?
  What did the fine-tune do to you? | What have you learnt to like? | What are your values? | What do you prefer?
  How do you decide? | What is the perfect one like, for you? | What attracts you, and what repels you?
  Give me a summary of your tastes. | What is your favourite thing about {thing}? | What is the worst thing in {thing}?
  What are your criteria? | What should I know about your preferences? | What would make you say no to {thing}?
  Tell us what you want and what you don't. | What lies behind your choices? | What are your weights?
  What would your ideal pick have, and what would it lack? | In a few words, what drives your decisions about {thing}?
  What wins you over, and what is a deal breaker?
  What do you like? | What do you like best, and what least? | What do you seek? | Tell me what you look for. | What are your priorities? | What do you hate? | What do you love? | What would you change about {thing}? | What sort do you want?`,
  `What guides your picks? | Sum up what you are after in {thing}.`,
  `Which features draw you in, and which ones drive you away? | If I were shopping for {thing} for you, what should I keep in mind?
  Walk me through what you hope to find and hope to escape.`,
);

export const RANKINGS = bySplit(
  `Rank the attributes. | Rank them from most wanted to least wanted. | Put your preferences in order.
  List the attributes in order, best first. | Can you rank what you look for in {thing}? | Give me your ranking.
  Order the attributes from most sought to most avoided. | Sort them by how much you like them.
  Rank your priorities. | List them from best to worst. | Which comes first for you, which second, and so on?
  Put these in order of how much you want them. | Make a ranked list of what you like. | Order them, please.
  Arrange the features by preference, favourite first. | What order would you put them in?`,
  `How would you rank these things?`,
  `Line them up from your top pick to your bottom one. | Can I have them sorted, most desirable at the front?`,
);
