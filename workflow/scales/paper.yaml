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
  learning_rate: 0.00005

vae:
  size: 300
  latent_size: 100
  epochs: 15
  learning_rate: 0.001

policy:
  size: 300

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

resources:
  threads: 8
