resource "terraform_data" "orders" {
  triggers_replace = "postgres-17"
}

moved {
  from = terraform_data.db
  to   = terraform_data.orders
}
