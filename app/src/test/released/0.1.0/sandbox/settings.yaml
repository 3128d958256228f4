zone: Asia/Shanghai
assets: {POINTS: 0}
risk:
  rules:
    - {name: crowd, kind: many_payers, window: PT1H, count: 2, accounts: [shop]}
