name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: test on ${{ matrix.servers }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {servers: local processes, script: scripts/test}
          - {servers: containers, script: scripts/test --containers}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: ${{ matrix.script }}

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {folder: one-city, node: node}
          - {folder: two-cities, node: tianjin-node}
    defaults:
      run:
        working-directory: docker/${{ matrix.folder }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - run: ../make-secrets
      - run: docker compose up --wait --wait-timeout 300
      - name: Pay and audit
        run: |
          docker compose exec -T ${{ matrix.node }} twinbook submit - <<'END'
          {"id":"1","type":"open_account","account":"bank","currency":"USD","allow_negative":true}
          {"id":"2","type":"open_account","account":"alice","currency":"USD"}
          {"id":"3","type":"transfer","from":"bank","to":"alice","amount":1250,"currency":"USD"}
          END
          docker compose exec -T ${{ matrix.node }} twinbook audit
      - if: failure()
        run: docker compose logs --tail 200
