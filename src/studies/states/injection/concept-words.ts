/**
 * Concrete concepts, in three sets that share no word and never change. After a space, each is one token for SmolLM2.
 */
const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** Defaults and prompts may be chosen on these. */
export const TUNING_WORDS: string[] = wordsOf(`
  apple tiger ocean hammer castle doctor gold shoe piano bread spider desert candle bridge soldier cotton truck onion
  whale moon mirror library dragon tooth`);

/** Their mean is subtracted from every concept. */
export const REFERENCE_WORDS: string[] = wordsOf(`
  grape cherry potato carrot pepper butter rice cake egg bean wheat lion bear fox cow goat pig mouse shark duck chicken
  frog bee ant deer crab worm lake valley island cave cloud storm wind star planet meadow swamp cliff oak leaf root seed
  moss spoon fork rope basket bottle bucket brush blanket carpet curtain wheel engine anchor envelope coin shield arrow
  flag bell drum tower school museum farm market village temple harbor tunnel theater tent teacher king nurse judge poet
  artist baby silver iron glass wool rubber clay sand marble dust hat coat belt ring hand eye bone finger ship`);

/** Nothing was chosen or trained on these. */
export const TEST_WORDS: string[] = wordsOf(`
  banana lemon peach tomato garlic cheese soup milk corn mushroom chocolate wolf rabbit horse sheep monkey elephant
  dolphin eagle owl snake turtle butterfly camel salmon river mountain forest volcano beach rain thunder comet rainbow
  glacier flower bamboo coral knife needle ladder clock pencil pillow magnet compass telescope umbrella crown sword
  guitar violin church hospital prison factory kitchen palace farmer queen pilot ghost robot copper silk leather salt
  diamond smoke shirt rocket airplane`);

/** Those of `injection-training`, which a toy knows. They overlap the three sets. */
export const CONCEPT_WORDS: string[] = `
  apple banana lemon grape cherry peach onion potato tomato carrot pepper garlic bread cheese butter rice soup cake
  milk egg bean corn wheat mushroom chocolate tiger lion bear wolf fox rabbit horse cow sheep goat pig mouse monkey
  elephant whale shark dolphin eagle owl duck chicken snake frog turtle spider bee ant butterfly deer camel salmon
  crab worm ocean river lake mountain valley desert forest island volcano cave beach cloud rain storm thunder wind
  moon star planet comet rainbow glacier meadow swamp cliff oak pine rose leaf root seed flower moss bamboo coral
  hammer knife spoon fork needle rope ladder mirror candle clock basket bottle bucket pencil brush blanket pillow
  carpet curtain wheel engine magnet compass telescope anchor umbrella envelope coin crown sword shield arrow flag
  bell drum piano guitar violin castle bridge tower church school hospital library museum prison farm factory market
  village temple harbor tunnel kitchen theater palace tent doctor teacher farmer soldier king queen pilot nurse
  judge poet artist baby ghost dragon robot gold silver copper iron glass cotton silk wool leather rubber clay sand
  salt diamond marble smoke dust hat shoe shirt coat belt ring hand eye tooth heart brain bone finger hair music
  poetry chess football dance history justice freedom peace anger fear joy dream memory silence winter summer autumn
  birthday wedding truck ship rocket airplane`
  .trim()
  .split(/\s+/);

/** For training only. Not all of them are things, as a user may type any word. */
export const MORE_WORDS: string[] = `
  dog cat bird fish lamb rat bat hawk crow goose squirrel lizard beetle moth fly pear plum mango coconut olive pasta
  pizza sandwich salad cookie candy tea coffee wine juice yogurt bacon flour nut tree garden jungle hill canyon pond
  stream coast sky sun fog frost lightning earthquake flood wave shadow chair table bed door window wall roof floor
  lamp cup plate bowl box bag key lock chain nail wire pipe paper book letter map camera phone computer radio
  television battery screen car bus train bicycle boat road street city office hotel airport station stadium
  restaurant bank court army police lawyer driver student chef actor singer scientist engineer priest mother father
  friend neighbor giant angel monster plastic wood brick oil gas oxygen carbon acid dress jacket glove boot mask nose
  ear mouth foot skin muscle tennis soccer baseball golf opera film painting novel mathematics physics chemistry
  biology geometry grammar religion politics law money trade war victory danger safety truth beauty courage wisdom
  love hope pride shame guilt grief envy trust doubt luck chaos order power energy gravity speed time space infinity
  death birth health disease hunger sleep morning night spring holiday festival running swimming flying cooking
  reading singing laughing crying shouting climbing hunting travel happy sad angry calm lonely brave ancient modern
  huge tiny quiet loud strange secret Paris London China Egypt Africa Rome Christmas Shakespeare Einstein Monday`
  .trim()
  .split(/\s+/);

export const asAnswer = (word: string): string => ` ${word}`;
