resource "terraform_data" "app" {
  input = "shop"
}
