variable "back" {}

variable "seed" {}

resource "terraform_data" "first" {
  triggers_replace = var.seed
}

resource "terraform_data" "second" {
  input = var.back
}

output "first" {
  value = terraform_data.first.id
}

output "second" {
  value = terraform_data.second.output
}
