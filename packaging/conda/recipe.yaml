# Built by `./dev conda`, which first fetches the extras. Keep it in step with ../portable/environment.yml.
package:
  name: tfloupe
  version: 0.2.0

source:
  - path: ../..
    target_directory: tfloupe
  - path: ../../build-portable/extras
    target_directory: extras
    use_gitignore: false

build:
  number: 0
  script:
    - cmake -S tfloupe -B build -G Ninja $CMAKE_ARGS -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DTFLOUPE_EXTRAS="$PWD/extras" -DTFLOUPE_HAS_MOLD=OFF -DTFLOUPE_TESTS=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build --strip
    # So that it is found without activating the environment.
    - mkdir -p "$PREFIX/libexec/tfloupe"
    - ln -s ../../bin/dot "$PREFIX/libexec/tfloupe/dot"

requirements:
  build: [gxx_linux-64 =14, sysroot_linux-64 =2.17, cmake >=3.25, ninja, pkg-config]
  host:
    - qt6-main =6.8
    - fontconfig
    - simdjson =4
    - fmt =12
    - mimalloc =3
    - nlohmann_json =3
    - cpp-expected
    - yaml
    - libzip
    - libpng
    - zlib
    - libgl-devel
    - graphviz =14
  run: [qt6-wayland =6.8, graphviz]

tests:
  - script:
      - test "$(tfloupe-cli --version)" = "tfloupe-cli $PKG_VERSION"
      - QT_QPA_PLATFORM=offscreen tfloupe --sample shop --tab causes --screenshot shop.png
      - test -s shop.png

about:
  summary: Explorer for Terraform and OpenTofu plans and states
  license: MIT
  license_file: [tfloupe/LICENSE, tfloupe/resources/notices.md]
