# For .github/workflows/ of a repository that has mlir-assay at its top. The database and the corpus
# pass from night to night in the cache, so the job fails only on a finding that is new.
name: Nightly campaign

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

concurrency: nightly-campaign

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 340
    defaults:
      run:
        shell: bash -el {0} # a login shell has the environment
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
          cache-environment: true
      - uses: actions/cache/restore@v6
        with:
          path: nightly
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - name: Fuzz
        run: mkdir -p nightly && ./run fuzz --db nightly/assay.db --time 5h --fail-on-unknown
      - name: Write the report
        if: ${{ !cancelled() }}
        run: ./run report --db nightly/assay.db -o report.html
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() }}
        with:
          path: nightly
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: findings
          path: |
            report.html
            nightly/assay.db
