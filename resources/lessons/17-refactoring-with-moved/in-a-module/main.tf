module "orders" {
  source = "./database"
}

moved {
  from = terraform_data.db
  to   = terraform_data.orders
}

moved {
  from = terraform_data.orders
  to   = module.orders.terraform_data.this
}
