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
  steps_per_epoch: null  # null is one pass over the data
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
  valid_sentences: 3000

pretrain:
  epochs: 15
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

study:
  dataset: helpdesk
  systems: [cgmh, upsa, pup]
  sources: 300
  raters: 3

ratings:
  export: null  # null is the current export

resources:
  threads: 1
