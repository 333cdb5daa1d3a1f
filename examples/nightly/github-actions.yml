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
    container: debian:bookworm
    timeout-minutes: 340
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: nightly
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - name: Fuzz
        run: mkdir -p nightly && ./run fuzz --db nightly/assay.db --time 5h --fail-on-new
      - name: Write the report
        if: ${{ !cancelled() }}
        run: ./run report --db nightly/assay.db -o report.html
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: nightly
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: findings
          path: |
            report.html
            nightly/assay.db
