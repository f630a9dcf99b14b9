# The settings of one workspace. docs/parameters.md describes every key.

scale: demo
code: src/reword
data: src/reword/corpora/demo
seed: 1

datasets:
  helpdesk:
    title: Helpdesk
    note: model-written
    format: pairs
    file: helpdesk.tsv
  scenes:
    title: Scenes
    note: model-written
    format: pairs
    file: scenes.tsv

systems: [vae, pup]

ablation:
  datasets: [helpdesk]

preprocess:
  split_seed: 0
  max_length: 15
  min_count: 1

similarity:
  library: sentence-transformers
  model: sentence-transformers/all-MiniLM-L6-v2

judge:
  library: sentence-transformers
  model: sentence-transformers/all-MiniLM-L6-v2

fluency_data: corrupted  # or: cola

fluency:
  model: sentence-transformers/all-MiniLM-L6-v2
  epochs: 1
  steps_per_epoch: 50  # a count, a share of one pass over the data, or null for a whole pass
  batch_size: 32
  learning_rate: 0.0002
  decay_learning_rate: true
  clip_norm: 1

reward:
  alpha: 0.4
  beta: 0.3
  gamma: 0.3
  tau_min: 0.3
  tau_max: 0.98
  lambda_min: 0.3

vae:
  size: 96
  layers: 2
  latent_size: 48
  word_dropout: 0.0
  kl_weight: 0.1
  kl_warmup: 0.3
  epochs: 40
  steps_per_epoch: null
  batch_size: 32
  learning_rate: 0.005
  decay_learning_rate: true
  clip_norm: 2

policy:
  size: 96
  layers: 2
  dropout: 0.5
  valid_sentences: 24

pretrain:
  epochs: 10
  steps_per_epoch: 30
  batch_size: 32
  learning_rate: 0.005
  decay_learning_rate: true
  clip_norm: 2

student:
  enabled: true
  size: 32
  layers: 1
  rounds: 1
  lessons_per_round: 500
  epochs: 4
  steps_per_epoch: null
  batch_size: 64
  learning_rate: 0.003
  decay_learning_rate: true
  clip_norm: 1
  scout:
    baseline: samples
    samples: 2
    epochs: 1
    steps_per_epoch: 20
    batch_size: 32
    learning_rate: 0.001
    decay_learning_rate: false
    clip_norm: 2

transition:
  slow_down: 1  # the paper's l
  baseline: samples
  samples: 2
  epochs: 15
  steps_per_epoch: 3
  batch_size: 32
  learning_rate: 0.001
  decay_learning_rate: false
  clip_norm: 2

drl:
  baseline: samples
  samples: 2
  epochs: 15
  steps_per_epoch: 3
  batch_size: 32
  learning_rate: 0.0001
  decay_learning_rate: false
  clip_norm: 2

exploration:
  kappa: 0.9672

language:
  size: 64
  layers: 2
  vector_size: 32
  vocabulary_size: 30000
  min_count: 2
  epochs: 5
  steps_per_epoch: 30
  batch_size: 32
  learning_rate: 0.01
  decay_learning_rate: true
  clip_norm: 5

search:
  sample_size: null  # null is the whole test set
  systems:
    cgmh:
      method: cgmh
      steps: 30
      shortlist: 20
      skip_chance: 0.1
      margin: 6
      stop_bleu: 0.55
      least_ratio: 0.1
    upsa:
      method: upsa
      steps: 30
      shortlist: 20
      skip_chance: 0.1
      margin: 6
      temperature: 0.03
      keyword_power: 8
      diversity_power: 1
      length_power: 1

adaptation:
  pairs_from:  # a corpus to test on: the corpus whose pairs to learn from
    helpdesk: scenes
  data:
    pairs: 500000
    valid_pairs: 3000
    max_length: 20
    vocabulary_size: 30000
    min_count: 3
  schedule:
    epochs: 2
    steps_per_epoch: 50
    batch_size: 32
    learning_rate: 0.01
    decay_learning_rate: true
    clip_norm: 2
  systems:
    pointer_generator:
      {network: lstm, word_size: 32, size: 32, dropout: 0.1, copies: true, language_weight: 0}
    mtl:
      {network: lstm, word_size: 32, size: 32, dropout: 0.1, copies: false, language_weight: 1}
    mtl_copy:
      {network: lstm, word_size: 32, size: 32, dropout: 0.1, copies: true, language_weight: 1}
    transformer_copy: {network: transformer, size: 32, layers: 1, heads: 2, dropout: 0.1}
    dnpg:
      network: dnpg
      size: 32
      layers: 1
      heads: 2
      dropout: 0.1
      window: 3
      temperature: 1
      common_words: 30
      supervised_share: 0.5
      tuning:
        samples: 4
        epochs: 1
        steps_per_epoch: 5
        batch_size: 16
        learning_rate: 0.0001
        decay_learning_rate: false
        clip_norm: 2

fusion:
  shallow_fusion: {weight: 0.1}

decode:
  beam_size: 8

supervised:
  datasets:
    helpdesk_pairs:
      {title: Helpdesk, note: model-written, format: pairs, file: helpdesk.tsv, split: pairs,
       train_size: 600, valid_size: 40, test_size: 80}
    helpdesk_clusters:
      {title: Helpdesk, note: model-written, format: pairs, file: helpdesk.tsv, split: clusters,
       train_size: 600, valid_size: 40, test_size: 80}
  runs:  # in a group, each system runs on each corpus
    shared:
      datasets: [helpdesk_pairs]
      systems:
        [riper_v1k, riper_v1k_no_rl, riper_v4k, riper_v4k_no_rl, riper_v8k, riper_v8k_no_rl,
         bse, bse_rl, vae_svg, nmt]
    extra: {datasets: [helpdesk_pairs], systems: [r_rl, rbm_sl, rbm_irl, riper_long]}
    clusters: {datasets: [helpdesk_clusters], systems: [riper_v1k]}
  systems:
    riper_v1k:
      network: conv
      reinforce: true
      subwords: true
      vocabulary_size: 100
      size: 32
      max_length: 40
      schedule: &short
        epochs: 1
        steps_per_epoch: 150
        batch_size: 32
        learning_rate: 0.01
        decay_learning_rate: true
        clip_norm: 1
    riper_v1k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 100, size: 32, max_length: 40,
       schedule: *short}
    riper_v4k:
      {network: conv, reinforce: true, subwords: true, vocabulary_size: 200, size: 32, max_length: 40,
       schedule: *short}
    riper_v4k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 200, size: 32, max_length: 40,
       schedule: *short}
    riper_v8k:
      {network: conv, reinforce: true, subwords: true, vocabulary_size: 300, size: 32, max_length: 40,
       schedule: *short}
    riper_v8k_no_rl:
      {network: conv, reinforce: false, subwords: true, vocabulary_size: 300, size: 32, max_length: 40,
       schedule: *short}
    bse:
      {network: conv, reinforce: false, subwords: false, size: 32, max_length: 40,
       schedule: *short}
    bse_rl:
      {network: conv, reinforce: true, subwords: false, size: 32, max_length: 40,
       schedule: *short}
    vae_svg:
      {network: vae_svg, word_size: 32, size: 32, latent_size: 8, schedule: *short}
    nmt:
      {network: nmt, size: 32, schedule: *short}
    r_rl:
      network: pointer
      reward: rouge
      schedule: *short
      word_size: 32
      size: 32
      tuning: &tuning
        rollouts: 4
        sentence_steepness: 12
        token_steepness: 1
        truth_reward: 0.1
        epochs: 2
        steps_per_epoch: 2
        batch_size: 8
        learning_rate: 0.0001
        decay_learning_rate: false
        clip_norm: 2
    rbm_sl:
      network: pointer
      reward: supervised
      schedule: *short
      word_size: 32
      size: 32
      tuning: *tuning
      evaluator: &evaluator
        size: 32
        vector_size: 32
        turns: 2
        first_steepness: 15
        last_steepness: 8
        epochs: 2
        steps_per_epoch: 10
        batch_size: 32
        learning_rate: 0.001
        decay_learning_rate: true
        clip_norm: 1
    rbm_irl:
      network: pointer
      reward: inverse
      schedule: *short
      word_size: 32
      size: 32
      tuning: *tuning
      evaluator: *evaluator
    riper_long:
      network: conv
      reinforce: true
      subwords: true
      vocabulary_size: 100
      both_ways: true
      size: 32
      max_length: 40
      schedule:
        epochs: 2
        steps_per_epoch: 150
        batch_size: 32
        learning_rate: 0.01
        decay_learning_rate: true
        clip_norm: 1
  decode:  # by network
    conv: {beam_size: 5}
    nmt: {beam_size: 5}
    vae_svg: {beam_size: 1}
    pointer: {beam_size: 8}

study:
  dataset: helpdesk
  systems: [cgmh, upsa, pup]
  sources: 300
  raters: 3

ratings:
  export: null  # null is the current export

resources:
  threads: 1
