# What the paper scale changes in params.yaml: the paper's sizes and epochs. It needs a GPU.

scale: paper

datasets:
  quora:
    title: Quora
    format: quora
    train_size: 117000
    valid_size: 3000
    test_size: 20000
    vocabulary_size: 8000
    examples:  # model-written, for tables that may hold no corpus text
      - How can I get better at writing short stories?
      - What is a cheap way to travel across Europe in winter?
      - Why do some people find it hard to wake up early?
      - Which laptop should a history student buy?
      - Is it safe to drink 3 cups of coffee a day?
  wikianswers:
    title: WikiAnswers
    format: wikianswers
    train_size: 500000
    valid_size: 6000
    test_size: 20000
    vocabulary_size: 8000
    examples:
      - How many moons does the planet Mars have?
      - What is the capital city of Peru?
      - Who invented the first electric motor?
  mscoco:
    title: MSCOCO
    format: mscoco
    train_size: 110000
    valid_size: 10000
    test_size: 40000
    vocabulary_size: 10000
    examples:
      - A man in a red coat walks his dog along the beach.
      - Two plates of food sit on a wooden table.
      - A large bus is parked beside a tall building.
  twitter:
    title: Twitter
    format: twitter
    train_size: 10000
    valid_size: 2000
    test_size: 2000
    vocabulary_size: 8000
    examples:
      - city council votes to close the old bridge after safety report
      - scientists find a new way to clean up plastic in the ocean
      - police say the missing boy has been found safe at home

ablation:
  datasets: [quora]

preprocess:
  min_count: 4

similarity:
  model: sentence-transformers/distiluse-base-multilingual-cased-v2

fluency_data: cola

fluency:
  model: distilbert/distilbert-base-uncased
  epochs: 2
  steps_per_epoch: null
  learning_rate: 0.00005

vae:
  size: 300
  latent_size: 100
  epochs: 15
  learning_rate: 0.001

policy:
  size: 300
  valid_sentences: 3000

pretrain:
  epochs: 15
  steps_per_epoch: null
  learning_rate: 0.001  # the paper's 0.15 does not learn; docs/pup.md has the evidence
  decay_learning_rate: false

student:
  enabled: false  # as in the paper, the full-size scorers give every reward
  size: 128
  layers: 2
  rounds: 4
  lessons_per_round: 16000
  epochs: 2
  batch_size: 256
  scout:
    samples: 8
    steps_per_epoch: 100
    batch_size: 64

transition:
  slow_down: 8
  baseline: vae
  samples: 1
  epochs: 120
  steps_per_epoch: null

drl:
  baseline: vae
  samples: 1
  epochs: 1880
  steps_per_epoch: null

exploration:
  kappa: 0.9995

language:
  size: 300
  vector_size: 300
  steps_per_epoch: null
  batch_size: 128
  epochs: 15
  learning_rate: 0.001
  decay_learning_rate: false

search:
  sample_size: null
  systems:
    cgmh: {steps: 100, shortlist: 100, margin: null}
    upsa: {steps: 100, shortlist: 50, margin: null}

adaptation:
  pairs_from:
    quora: wikianswers
    wikianswers: quora
  data:
    min_count: 4
  schedule:
    batch_size: 64
    epochs: 10
    steps_per_epoch: null
    learning_rate: 0.0005
  systems:
    pointer_generator: {word_size: 128, size: 256}
    mtl: {word_size: 128, size: 256}
    mtl_copy: {word_size: 128, size: 256}
    transformer_copy: {size: 450, layers: 3, heads: 9}
    dnpg:
      {size: 450, layers: 3, heads: 9, common_words: 200, supervised_share: 0.3,
       tuning: {steps_per_epoch: 2000}}

supervised:
  datasets:
    quora_pairs:
      title: Quora
      format: quora
      split: pairs
      train_size: 100000
      valid_size: 3000
      test_size: 30000
      examples:  # model-written
        - How can I get better at writing short stories?
        - What is a cheap way to travel across Europe in winter?
        - Why do some people find it hard to wake up early?
        - Which laptop should a history student buy?
    quora_clusters:
      {title: Quora, format: quora, split: clusters,
       train_size: 100000, valid_size: 3000, test_size: 30000}
    paranmt:
      title: ParaNMT
      format: paranmt
      split: pairs
      train_size: 600000
      valid_size: 5000
      test_size: 5000
      examples:
        - she closed the door and sat down by the window .
        - i do n't think we have enough time for that .
        - the committee will publish its report next year .
        - what are you going to tell your father ?
  runs:  # in a group, each system runs on each corpus
    shared:
      datasets: [quora_pairs, paranmt]
      systems:
        [riper_v1k, riper_v1k_no_rl, riper_v4k, riper_v4k_no_rl, riper_v8k, riper_v8k_no_rl,
         bse, bse_rl, vae_svg, nmt]
    extra: {datasets: [quora_pairs], systems: [r_rl, rbm_sl, rbm_irl]}
    clusters: {datasets: [quora_clusters], systems: [riper_v1k]}
  systems:
    riper_v1k:
      network: conv
      reinforce: true
      subwords: true
      vocabulary_size: 1000
      schedule: &shared
        epochs: 30
        steps_per_epoch: null
        batch_size: 128
        learning_rate: 0.001
        decay_learning_rate: true
        clip_norm: 1
    riper_v1k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 1000, schedule: *shared}
    riper_v4k:
      {network: conv, reinforce: true, subwords: true, vocabulary_size: 4000, schedule: *shared}
    riper_v4k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 4000, schedule: *shared}
    riper_v8k:
      {network: conv, reinforce: true, subwords: true, vocabulary_size: 8000, schedule: *shared}
    riper_v8k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 8000, schedule: *shared}
    bse:
      {network: conv, reinforce: false, subwords: false, schedule: *shared}
    bse_rl:
      {network: conv, reinforce: true, subwords: false, schedule: *shared}
    vae_svg:
      {network: vae_svg, schedule: *shared}
    nmt:
      {network: nmt, schedule: *shared}
    r_rl:
      network: pointer
      reward: rouge
      schedule: *shared
      tuning: &tuning
        rollouts: 4
        sentence_steepness: 12
        token_steepness: 1
        truth_reward: 0.1
        epochs: 5
        steps_per_epoch: null
        batch_size: 80
        learning_rate: 1e-05
        decay_learning_rate: false
        clip_norm: 2
    rbm_sl:
      network: pointer
      reward: supervised
      schedule: *shared
      tuning: *tuning
      evaluator: &evaluator
        size: 200
        vector_size: 300
        turns: 5
        first_steepness: 15
        last_steepness: 8
        epochs: 5
        steps_per_epoch: null
        batch_size: 80
        learning_rate: 0.001
        decay_learning_rate: true
        clip_norm: 1
    rbm_irl:
      network: pointer
      reward: inverse
      schedule: *shared
      tuning: *tuning
      evaluator: *evaluator
  decode:  # by network
    conv: {beam_size: 5}
    nmt: {beam_size: 5}
    vae_svg: {beam_size: 1}
    pointer: {beam_size: 8}

study:
  dataset: quora

resources:
  threads: 8
