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

  pairs:
    matrix: &pair_datasets
      dataset: ${supervised.datasets}
    cmd: python -m reword.pipeline pairs ${item.dataset}
    deps: [work/code/pairs.txt, "${data}"]
    params: [data, preprocess.split_seed, "supervised.datasets.${item.dataset}"]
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

  language:
    matrix: *datasets
    cmd: python -m reword.pipeline language
    deps: [work/code/language.txt, work/checked, "work/corpora/${item.dataset}"]
    params: [seed, language]
    outs: ["work/language/${item.dataset}"]
    meta: *heavy

  search:
    matrix:
      dataset: ${datasets}
      system: ${search.systems}
    cmd: python -m reword.pipeline search ${item.dataset} ${item.system}
    deps:
      - work/code/search.txt
      - work/checked
      - work/heldout/${item.dataset}
      - work/language/${item.dataset}
    params:
      - seed
      - preprocess.split_seed
      - search.sample_size
      - search.systems.${item.system}
      - datasets.${item.dataset}
    outs: &outputs_and_model
      - work/outputs/${item.dataset}/${item.system}
      - work/models/${item.dataset}/${item.system}
    meta: *heavy

  transfer:
    foreach: ${adaptation.pairs_from}
    do:
      cmd: python -m reword.pipeline transfer ${item}
      deps:
        - work/code/transfer.txt
        - work/checked
        - work/raw/${item}
        - work/corpora/${key}
        - work/heldout/${key}
      params: [preprocess.split_seed, adaptation.data, "datasets.${item}"]
      outs: ["work/transfer/${key}"]

  adapt:
    matrix: &adapted
      dataset: ${adaptation.pairs_from}
      system: ${adaptation.systems}
    cmd: python -m reword.pipeline adapt ${item.system}
    deps:
      - work/code/adapt.txt
      - work/checked
      - work/transfer/${item.dataset}
      - work/language/${item.dataset}
    params: [seed, adaptation.schedule, "adaptation.systems.${item.system}"]
    outs: ["work/models/${item.dataset}/${item.system}"]
    meta: *heavy

  fuse:
    matrix: &fused
      dataset: ${adaptation.pairs_from}
      system: ${fusion}
    cmd: python -m reword.pipeline fuse ${item.dataset} ${item.system}
    deps:
      - work/code/fuse.txt
      - work/checked
      - work/heldout/${item.dataset}
      - work/language/${item.dataset}
      - work/models/${item.dataset}/transformer_copy
    params: [seed, decode, "fusion.${item.system}", "datasets.${item.dataset}"]
    outs: *outputs_and_model
    meta: *heavy

  decode: &decode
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

  decode_adapted:
    <<: *decode
    matrix: *adapted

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

  # No table shows the reward of an adapted row, so these go without its scorers.
  score_adapted: &judge
    <<: *score
    matrix: *adapted
    deps:
      - work/code/score.txt
      - work/checked
      - work/heldout/${item.dataset}
      - work/outputs/${item.dataset}/${item.system}
      - work/vectors/${item.dataset}/test.safetensors
    params: [scale, similarity, judge, fluency_data, fluency.model]

  score_fused:
    <<: *judge
    matrix: *fused

  score_sample:
    matrix: *datasets
    cmd: python -m reword.pipeline score_sample ${item.dataset}
    deps:
      - work/code/score_sample.txt
      - work/checked
      - work/fluency
      - work/heldout/${item.dataset}
      - work/outputs/${item.dataset}
    params:
      [scale, similarity, judge, reward, fluency_data, fluency.model, preprocess.split_seed,
       search.sample_size, systems, search.systems, adaptation.pairs_from, adaptation.systems, fusion]
    outs: ["work/scores/${item.dataset}/sample"]
    meta: *heavy

  supervise: &supervise
    matrix: &shared
      dataset: ${supervised.runs.shared.datasets}
      system: ${supervised.runs.shared.systems}
    cmd: python -m reword.pipeline supervise ${item.dataset} ${item.system}
    deps: [work/code/supervise.txt, work/checked, "work/corpora/${item.dataset}"]
    params: [seed, "supervised.systems.${item.system}"]
    outs: ["work/models/${item.dataset}/${item.system}"]
    meta: *heavy

  supervise_extra:
    <<: *supervise
    matrix: &extra
      dataset: ${supervised.runs.extra.datasets}
      system: ${supervised.runs.extra.systems}

  supervise_clusters:
    <<: *supervise
    matrix: &clusters
      dataset: ${supervised.runs.clusters.datasets}
      system: ${supervised.runs.clusters.systems}

  score_copy:
    <<: *judge
    matrix: *pair_datasets
    deps: [work/code/score.txt, work/checked, "work/heldout/${item.dataset}"]
    outs: ["work/scores/${item.dataset}/given", "work/vectors/${item.dataset}/test.safetensors"]

  score_pairs: &score_pairs
    matrix: *shared
    cmd: python -m reword.pipeline score_pairs ${item.dataset}
    deps:
      - work/code/score_pairs.txt
      - work/checked
      - work/heldout/${item.dataset}
      - work/models/${item.dataset}/${item.system}
      - work/vectors/${item.dataset}/test.safetensors
    params:
      [seed, scale, similarity, judge, fluency_data, fluency.model, supervised.decode,
       "supervised.datasets.${item.dataset}"]
    outs:
      - work/scores/${item.dataset}/${item.system}
      - work/outputs/${item.dataset}/${item.system}
    meta: *heavy

  score_extra:
    <<: *score_pairs
    matrix: *extra

  score_clusters:
    <<: *score_pairs
    matrix: *clusters

  study:
    cmd: python -m reword.pipeline study
    deps:
      - work/code/study.txt
      - work/checked
      - work/heldout/${study.dataset}
      - work/outputs/${study.dataset}
    params: [seed, study, preprocess.split_seed, search.sample_size]
    outs:
      - work/study
      # DVC neither deletes nor restores these, because returned sheets depend on them.
      - study/exports: {persist: true, cache: false}
      - study/keys: {persist: true, cache: false}

  ratings:
    cmd: python -m reword.pipeline ratings
    deps: [work/code/ratings.txt, work/study, study]
    params: [ratings]
    outs:
      [work/ratings,
       results/tables/pup_table_4.csv, results/tables/pup_table_4.md, results/tables/pup_table_4.tex]

  tables:
    cmd: python -m reword.pipeline tables
    deps: [work/code/tables.txt, work/scores]
    params:
      [datasets, systems, search.systems, adaptation.pairs_from, adaptation.systems, fusion,
       supervised.datasets, supervised.runs]
    outs:
      [results/scores.csv,
       results/tables/pup_table_1.csv, results/tables/pup_table_1.md, results/tables/pup_table_1.tex,
       results/tables/pup_table_2.csv, results/tables/pup_table_2.md, results/tables/pup_table_2.tex,
       results/tables/pup_table_3.csv, results/tables/pup_table_3.md, results/tables/pup_table_3.tex,
       results/tables/pup_table_5.csv, results/tables/pup_table_5.md, results/tables/pup_table_5.tex,
       results/tables/pup_table_6.csv, results/tables/pup_table_6.md, results/tables/pup_table_6.tex,
       results/tables/pup_paired_tests.csv, results/tables/pup_paired_tests.md, results/tables/pup_paired_tests.tex,
       results/tables/pup_settings.csv, results/tables/pup_settings.md, results/tables/pup_settings.tex,
       results/tables/riper_table_1.csv, results/tables/riper_table_1.md, results/tables/riper_table_1.tex,
       results/tables/riper_table_2.csv, results/tables/riper_table_2.md, results/tables/riper_table_2.tex,
       results/tables/riper_table_3.csv, results/tables/riper_table_3.md, results/tables/riper_table_3.tex,
       results/tables/riper_table_4.csv, results/tables/riper_table_4.md, results/tables/riper_table_4.tex,
       results/tables/riper_table_5.csv, results/tables/riper_table_5.md, results/tables/riper_table_5.tex,
       results/tables/riper_claims.csv, results/tables/riper_claims.md, results/tables/riper_claims.tex,
       results/tables/riper_overlap.csv, results/tables/riper_overlap.md, results/tables/riper_overlap.tex,
       results/tables/riper_settings.csv, results/tables/riper_settings.md, results/tables/riper_settings.tex]

  figures:
    cmd: python -m reword.pipeline figures
    deps: [work/code/figures.txt, work/scores, work/models]
    params:
      [datasets, systems, search.systems, adaptation.pairs_from, adaptation.systems, fusion,
       supervised.datasets, supervised.runs, ablation.datasets]
    outs: [results/figures]
