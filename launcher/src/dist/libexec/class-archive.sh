find_archive() {
  archive=
}
