terraform apply -auto-approve -target=aws_cloudwatch_log_group.app
