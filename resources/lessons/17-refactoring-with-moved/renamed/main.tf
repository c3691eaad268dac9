resource "terraform_data" "orders" {
  triggers_replace = "postgres-16"
}
