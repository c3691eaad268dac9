resource "terraform_data" "this" {
  triggers_replace = "postgres-16"
}
