data "local_file" "inner" {
  filename = "edits.json"
}

resource "terraform_data" "copy" {
  input = length(data.local_file.inner.id)
}
