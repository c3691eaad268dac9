# What a colleague does in the console.
python3 -c 'import boto3; boto3.client("logs").put_retention_policy(logGroupName="app", retentionInDays=90)'
