# DVC decides what is stale and holds the locks; Snakemake follows the stamps that it leaves.
rerun-triggers: mtime
rerun-incomplete: true
nolock: true
