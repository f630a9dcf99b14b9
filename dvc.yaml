# The pipeline, for both `dvc repro` and `snakemake`. docs/pipeline.md describes each stage.
#
# A stage can read only the `deps` and `params` that it lists. Its file in work/code stands for
# the source code that it imports, and work/checked holds training back until all input is valid.

stages:
  code:
    cmd: python -m reword.pipeline code
    deps: ["${code}"]
    outs: [work/code]
    meta: {gate: true}

  fetch:
    matrix: &datasets
      dataset: ${datasets}
    cmd: python -m reword.pipeline fetch ${item.dataset}
    deps: [work/code/fetch.txt, "${data}"]
    params: [data, "datasets.${item.dataset}"]
    outs: ["work/raw/${item.dataset}"]

  fetch_models:
    cmd: python -m reword.pipeline fetch_models
    deps: [work/code/fetch_models.txt]
    params: [similarity, judge, fluency.model]
    outs: [work/pretrained]
    meta: {gate: true}

  preprocess:
    matrix: *datasets
    cmd: python -m reword.pipeline preprocess ${item.dataset}
    deps: [work/code/preprocess.txt, "work/raw/${item.dataset}"]
    params: [preprocess, "datasets.${item.dataset}"]
    outs: ["work/corpora/${item.dataset}", "work/heldout/${item.dataset}"]

  acceptability:
    cmd: python -m reword.pipeline acceptability
    deps: [work/code/acceptability.txt, "${data}", work/corpora]
    params: [data, datasets, fluency_data, preprocess.split_seed]
    outs: [work/acceptability]

  check:
    cmd: python -m reword.pipeline check
    deps: [work/code/check.txt, params.yaml, work/corpora, work/acceptability, work/pretrained]
    outs: [work/checked]
    meta: {gate: true}

  fluency:
    cmd: python -m reword.pipeline fluency
    deps: [work/code/fluency.txt, work/checked, work/acceptability]
    params: [seed, fluency]
    outs: [work/fluency]
    meta: &heavy
      threads: ${resources.threads}

  vae:
    matrix: *datasets
    cmd: python -m reword.pipeline vae
    deps: [work/code/vae.txt, work/checked, "work/corpora/${item.dataset}"]
    params: [seed, vae]
    outs: ["work/models/${item.dataset}/vae"]
    meta: *heavy

  embed:
    matrix: *datasets
    cmd: python -m reword.pipeline embed
    deps: [work/code/embed.txt, work/checked, "work/corpora/${item.dataset}"]
    params: [similarity]
    outs: ["work/vectors/${item.dataset}/train"]
    meta: *heavy

  expert:
    matrix: *datasets
    cmd: python -m reword.pipeline expert
    deps:
      - work/code/expert.txt
      - work/checked
      - work/fluency
      - work/corpora/${item.dataset}
      - work/vectors/${item.dataset}/train
      - work/models/${item.dataset}/vae
    params: [seed, similarity, reward]
    outs: ["work/expert/${item.dataset}"]
    meta: *heavy

  pretrain:
    matrix: *datasets
    cmd: python -m reword.pipeline pup pretrain
    deps:
      - work/code/pup.txt
      - work/checked
      - work/fluency
      - work/corpora/${item.dataset}
      - work/vectors/${item.dataset}/train
      - work/expert/${item.dataset}
    params: [seed, similarity, reward, policy, pretrain]
    outs: ["work/models/${item.dataset}/pup_pretrained"]
    meta: *heavy

  distil:
    matrix: *datasets
    cmd: python -m reword.pipeline distil
    deps:
      - work/code/distil.txt
      - work/checked
      - work/fluency
      - work/corpora/${item.dataset}
      - work/vectors/${item.dataset}/train
      - work/expert/${item.dataset}
      - work/models/${item.dataset}/pup_pretrained
    params: [seed, similarity, reward, student]
    outs: ["work/students/${item.dataset}"]
    meta: *heavy

  transition:
    matrix: *datasets
    cmd: python -m reword.pipeline pup transition
    deps: &from_pretrained
      - work/code/pup.txt
      - work/checked
      - work/fluency
      - work/corpora/${item.dataset}
      - work/vectors/${item.dataset}/train
      - work/expert/${item.dataset}
      - work/students/${item.dataset}
      - work/models/${item.dataset}/pup_pretrained
    params: [seed, similarity, reward, policy, exploration, transition]
    outs: ["work/models/${item.dataset}/pup_transitioned"]
    meta: *heavy

  drl:
    matrix: *datasets
    cmd: python -m reword.pipeline pup drl
    deps:
      - work/code/pup.txt
      - work/checked
      - work/fluency
      - work/corpora/${item.dataset}
      - work/vectors/${item.dataset}/train
      - work/expert/${item.dataset}
      - work/students/${item.dataset}
      - work/models/${item.dataset}/pup_transitioned
    params: [seed, similarity, reward, policy, exploration, drl]
    outs: ["work/models/${item.dataset}/pup"]
    meta: *heavy

  no_transition: &ablation
    matrix:
      dataset: ${ablation.datasets}
    cmd: python -m reword.pipeline pup ablation
    deps: *from_pretrained
    params: [seed, similarity, reward, policy, exploration, drl, transition.epochs]
    outs: ["work/models/${item.dataset}/pup_no_transition"]
    meta: *heavy

  no_pretrain:
    <<: *ablation
    deps:
      - work/code/pup.txt
      - work/checked
      - work/fluency
      - work/corpora/${item.dataset}
      - work/vectors/${item.dataset}/train
      - work/expert/${item.dataset}
      - work/students/${item.dataset}
    outs: ["work/models/${item.dataset}/pup_no_pretrain"]

  decode:
    matrix: &rows
      dataset: ${datasets}
      system: ${systems}
    cmd: python -m reword.pipeline decode ${item.dataset}
    deps:
      - work/code/decode.txt
      - work/checked
      - work/heldout/${item.dataset}
      - work/models/${item.dataset}/${item.system}
    params: [seed, decode, "datasets.${item.dataset}"]
    outs: ["work/outputs/${item.dataset}/${item.system}"]
    meta: *heavy

  score: &score
    matrix: *rows
    cmd: python -m reword.pipeline score ${item.dataset}
    deps:
      - work/code/score.txt
      - work/checked
      - work/fluency
      - work/heldout/${item.dataset}
      - work/outputs/${item.dataset}/${item.system}
      - work/vectors/${item.dataset}/test.safetensors
    params: [scale, similarity, judge, reward, fluency_data, fluency.model]
    outs: ["work/scores/${item.dataset}/${item.system}"]
    meta: *heavy

  score_given:
    <<: *score
    matrix: *datasets
    deps: [work/code/score.txt, work/checked, work/fluency, "work/heldout/${item.dataset}"]
    outs: ["work/scores/${item.dataset}/given", "work/vectors/${item.dataset}/test.safetensors"]

  tables:
    cmd: python -m reword.pipeline tables
    deps: [work/code/tables.txt, work/scores]
    params: [datasets, systems]
    outs: [results/scores.csv, results/tables]

  figures:
    cmd: python -m reword.pipeline figures
    deps: [work/code/figures.txt, work/scores, work/models]
    params: [datasets, systems, ablation.datasets]
    outs: [results/figures]
