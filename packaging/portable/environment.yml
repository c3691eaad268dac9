# What the portable archive is built with and takes its libraries from. Keep it in step with ../conda/recipe.yaml.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_linux-64 =14
  - sysroot_linux-64 =2.17
  - patchelf
  - pkg-config
  - qt6-main =6.8
  - qt6-wayland =6.8
  - graphviz =14
  - simdjson =4
  - fmt =12
  - mimalloc =3
  - nlohmann_json =3
  - cpp-expected
  - yaml
  - libzip
  - libpng
  - zlib
