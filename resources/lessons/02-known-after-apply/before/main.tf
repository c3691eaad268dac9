resource "terraform_data" "release" {
  input = { version = 1, region = "eu" }
}

resource "random_pet" "bucket" {
  keepers = { region = terraform_data.release.output.region }
}
