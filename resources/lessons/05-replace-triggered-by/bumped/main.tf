resource "terraform_data" "revision" {
  input = 2
}

resource "random_pet" "worker" {
  length = 2

  lifecycle {
    replace_triggered_by = [terraform_data.revision]
  }
}
