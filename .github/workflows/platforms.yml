# The tests, which check the pinned hashes, on the platforms that .ci/run can only imitate.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: MSVC
            runner: windows-2022
            generator: Visual Studio 17 2022
          - name: clang-cl
            runner: windows-2022
            generator: Visual Studio 17 2022
            toolset: ClangCL
          - name: Xcode, universal
            runner: macos-15
            generator: Xcode
            architectures: arm64;x86_64
            backend: neon
          - name: Arm Linux
            runner: ubuntu-24.04-arm
            generator: Unix Makefiles
            backend: neon
    env:
      CMAKE_GENERATOR: ${{ matrix.generator }}
      CMAKE_GENERATOR_TOOLSET: ${{ matrix.toolset }}
      CMAKE_OSX_ARCHITECTURES: ${{ matrix.architectures }}
      CMAKE_BUILD_PARALLEL_LEVEL: 4
      FRUSTA_EXPECT_BACKEND: ${{ matrix.backend }}
    steps:
      - uses: actions/checkout@v4
      - run: cmake --workflow --preset test
