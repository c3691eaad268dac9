resource "terraform_data" "image" {
  triggers_replace = "v2"
}

resource "random_pet" "server" {
  keepers = { image = terraform_data.image.id }
}
