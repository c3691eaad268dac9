resource "terraform_data" "db" {
  triggers_replace = "postgres-16"
}
