variable "name" {}
variable "group" {}
resource "aws_iam_user" "user" {
  name = var.name
}

resource "aws_iam_group_membership" "m" {
  name  = "dev"
  users = [aws_iam_user.user.name]
  group = var.group
}
