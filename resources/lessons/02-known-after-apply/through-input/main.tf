resource "terraform_data" "release" {
  input = { version = 2, region = "eu" }
}

resource "random_pet" "bucket" {
  keepers = { region = terraform_data.release.input.region }
}
