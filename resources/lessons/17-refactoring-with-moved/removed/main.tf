removed {
  from = terraform_data.db
}
