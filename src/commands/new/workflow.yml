name: Test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Set the repository variable BREADBIN_GIT to the Git address that you installed breadbin from.
      - run: cargo install --locked --git "${BREADBIN_GIT:?set this repository variable}" breadbin
        env:
          BREADBIN_GIT: ${{ vars.BREADBIN_GIT }}
      - run: breadbin test
      - run: breadbin build "@NAME@.bas"
      - uses: actions/upload-artifact@v4
        with:
          name: game
          path: "@NAME@.prg"
