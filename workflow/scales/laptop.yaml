# What the laptop scale changes in params.yaml: the paper's models, on a short schedule.

scale: laptop

datasets:
  quora:
    title: Quora
    format: quora
    train_size: 40000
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
    train_size: 15000
    valid_size: 2000
    test_size: 2000
    vocabulary_size: 8000
    examples:
      - How many moons does the planet Mars have?
      - What is the capital city of Peru?
      - Who invented the first electric motor?
  mscoco:
    title: MSCOCO
    format: mscoco
    train_size: 10000
    valid_size: 2000
    test_size: 2000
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
  epochs: 1
  steps_per_epoch: null
  learning_rate: 0.00005

vae:
  size: 300
  latent_size: 100
  epochs: 7
  batch_size: 64
  learning_rate: 0.003

policy:
  size: 300
  valid_sentences: 200

pretrain:
  epochs: 5
  steps_per_epoch: null
  batch_size: 64
  learning_rate: 0.003

student:
  size: 128
  layers: 2
  rounds: 4
  lessons_per_round: 0.4
  epochs: 2
  batch_size: 256
  scout:
    samples: 8
    steps_per_epoch: 0.16
    batch_size: 64

transition:
  slow_down: 1
  samples: 8
  epochs: 15
  steps_per_epoch: 0.0384
  batch_size: 64
  learning_rate: 0.0002

drl:
  samples: 8
  epochs: 15
  steps_per_epoch: 0.0384
  batch_size: 64
  learning_rate: 0.001
  decay_learning_rate: true

exploration:
  kappa: 0.9672

language:
  size: 300
  vector_size: 300
  steps_per_epoch: null
  batch_size: 128
  epochs: 4
  learning_rate: 0.004

search:
  sample_size: 1000
  systems:
    cgmh: {steps: 100, shortlist: 100}
    upsa:
      steps: 100
      shortlist: 50
      # Tuned on Quora's validation pairs; docs/baselines.md has the evidence.
      temperature: 0.003
      keyword_power: 30
      diversity_power: 0.25
      length_power: 0.7

adaptation:
  pairs_from:
    quora: wikianswers
    wikianswers: quora
  data:
    pairs: 40000
    valid_pairs: 500
    vocabulary_size: 8000
    min_count: 4
  schedule:
    batch_size: 64
    epochs: 6
    steps_per_epoch: 200
    learning_rate: 0.002
  systems:
    pointer_generator: {word_size: 128, size: 256}
    mtl: {word_size: 128, size: 256}
    mtl_copy: {word_size: 128, size: 256}
    transformer_copy: {size: 128, layers: 2, heads: 4}
    dnpg:
      {size: 128, layers: 2, heads: 4, common_words: 200, tuning: {steps_per_epoch: 50}}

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
      train_size: 8500
      valid_size: 500
      test_size: 1000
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
    extra: {datasets: [quora_pairs], systems: [r_rl, rbm_sl, rbm_irl, riper_long]}
    clusters: {datasets: [quora_clusters], systems: [riper_v1k]}
  systems:
    riper_v1k:
      network: conv
      reinforce: true
      subwords: true
      vocabulary_size: 1000
      schedule: &short
        epochs: 4
        steps_per_epoch: 250
        batch_size: 64
        learning_rate: 0.002
        decay_learning_rate: true
        clip_norm: 1
    riper_v1k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 1000, schedule: *short}
    riper_v4k:
      {network: conv, reinforce: true, subwords: true, vocabulary_size: 4000, schedule: *short}
    riper_v4k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 4000, schedule: *short}
    riper_v8k:
      {network: conv, reinforce: true, subwords: true, vocabulary_size: 8000, schedule: *short}
    riper_v8k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 8000, schedule: *short}
    bse:
      {network: conv, reinforce: false, subwords: false, schedule: *short}
    bse_rl:
      {network: conv, reinforce: true, subwords: false, schedule: *short}
    vae_svg:
      {network: vae_svg, size: 256, latent_size: 256, schedule: *short}
    nmt:
      {network: nmt, schedule: *short}
    r_rl:
      network: pointer
      reward: rouge
      schedule: *short
      tuning: &tuning
        rollouts: 4
        sentence_steepness: 12
        token_steepness: 1
        truth_reward: 0.1
        epochs: 4
        steps_per_epoch: 25
        batch_size: 16
        learning_rate: 1e-05
        decay_learning_rate: false
        clip_norm: 2
    rbm_sl:
      network: pointer
      reward: supervised
      schedule: *short
      tuning: *tuning
      evaluator: &evaluator
        size: 200
        vector_size: 128
        turns: 4
        first_steepness: 15
        last_steepness: 8
        epochs: 4
        steps_per_epoch: 100
        batch_size: 64
        learning_rate: 0.001
        decay_learning_rate: true
        clip_norm: 1
    rbm_irl:
      network: pointer
      reward: inverse
      schedule: *short
      tuning: *tuning
      evaluator: *evaluator
    riper_long:
      network: conv
      reinforce: true
      subwords: true
      vocabulary_size: 1000
      both_ways: true
      schedule:
        epochs: 12
        steps_per_epoch: null
        batch_size: 128
        learning_rate: 0.002
        decay_learning_rate: true
        clip_norm: 1
  decode:  # by network
    conv: {beam_size: 5}
    nmt: {beam_size: 5}
    vae_svg: {beam_size: 1}
    pointer: {beam_size: 8}

study:
  dataset: quora

resources:
  threads: 8
