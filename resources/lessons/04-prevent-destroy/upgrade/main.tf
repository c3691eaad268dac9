resource "random_pet" "database" {
  keepers = { engine = "postgres-16" }

  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "app" {
  input = "shop"
}
