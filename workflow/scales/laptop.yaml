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
  rounds: 3
  lessons_per_round: 8000
  epochs: 2
  batch_size: 256
  scout:
    samples: 8
    steps_per_epoch: 60
    batch_size: 64

transition:
  slow_down: 1
  samples: 8
  epochs: 15
  steps_per_epoch: 12
  batch_size: 64

drl:
  samples: 8
  epochs: 15
  steps_per_epoch: 12
  batch_size: 64
  learning_rate: 0.001

exploration:
  kappa: 0.9672

resources:
  threads: 8
