import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();
shop.write({
  'site/.env': '',
  'site/.dockerignore': '# keys\r\n**/.env*\r\n',
  'site/Other.dockerignore': '.env*\n!.env\n',
});

describe('containers', () => {
  judges(
    shop,
    table`
    allow docker ps -a
    allow docker logs -f --tail 20 app
    allow docker image ls
    allow docker compose -f compose.yml logs -f web
    confirm:system docker run --rm -it -e A=1 -v data:/data -v ./docs:/docs:ro alpine ls
    confirm:system docker compose up -d
    confirm:system docker build -t app docs
    confirm:system docker compose config
    confirm:install docker pull alpine
    confirm:publish docker push app
    confirm:destroy docker system prune -af
    confirm:destroy docker compose down -v
    deny docker run -v "$PWD":/app alpine ls
    deny docker run -v ~/.ssh:/keys:ro alpine ls
    deny podman run --mount type=bind,src=services,dst=/s alpine ls
    deny docker run --env-file .env alpine
    deny docker compose --env-file .env up
    deny docker exec app cat .env
    deny docker cp .env app:/tmp
    deny docker cp app:/tmp/a secrets/
    deny docker build services
    confirm:system docker build site
    deny docker build -f site/Other site
    deny docker build --secret id=a,src=.env docs
    allow kubectl -n shop get pods -o wide
    allow kubectl get secrets
    allow kubectl version --client
    allow kubectl logs -f web
    allow helm list -A
    confirm:system kubectl get secret db -o yaml
    confirm:publish kubectl apply -f docs
    confirm:destroy kubectl delete pod web
    confirm:destroy helm uninstall shop
    deny kubectl create secret generic db --from-env-file=.env
    deny kubectl create configmap all --from-file=k=services
    deny kubectl cp .env shop/web:/tmp
    deny kubectl exec web -- cat .env
    deny helm template shop docs -f .env
  `,
  );
});

describe('databases', () => {
  judges(
    shop,
    table`
    allow:inspect sqlite3 shop.db .tables
    allow:inspect sqlite3 -header shop.db "select * from notes where body = 'drop table; .env'"
    allow:inspect sqlite3 shop.db 'PRAGMA table_info(notes);'
    allow:edit sqlite3 shop.db "insert into notes values ('a')"
    allow sqlite3 shop.db < migrations/001.sql
    allow:edit sqlite3 shop.db '.import --csv data/prices.csv prices'
    confirm:destroy sqlite3 shop.db 'DROP/**/TABLE notes'
    confirm:destroy sqlite3 shop.db <<'END'⏎select 1;⏎delete from notes;⏎END
    confirm:unknown sqlite3 shop.db "$SQL"
    deny sqlite3 secrets/keys.db .dump
    deny sqlite3 shop.db '.import .env t'
    deny sqlite3 shop.db '.once secrets/out' 'select 1'
    deny sqlite3 shop.db '.shell cat .env'
    deny sqlite3 :memory: "select readfile('.env')"
    allow psql -h localhost -U shop -c 'select id::text from orders'
    allow psql postgres://localhost/shop -c '\dt'
    allow mysql -u root -e 'show tables\G'
    allow pg_dump -f /tmp/shop.sql shop
    allow redis-cli get a
    confirm psql -h db.example -c 'select 1'
    confirm:publish psql -c 'with a as (update t set b = 1 returning *) select * from a'
    confirm:publish redis-cli set a 1
    confirm:destroy psql -c 'DROP DATABASE shop'
    confirm:destroy echo 'truncate orders' | mysql shop
    confirm:destroy psql <<'END'⏎select 1; --'⏎drop table a; --'⏎END
    confirm:destroy dropdb shop
    confirm:destroy redis-cli -n 1 FLUSHALL
    confirm:destroy mongosh --eval 'db.dropDatabase()'
    deny psql -f .env
    deny psql -c '\! cat .env'
    deny psql -c "\copy t from '.env'"
    deny mysql -e "load data local infile '.env' into table t"
  `,
  );
});

describe('clouds', () => {
  judges(
    shop,
    table`
    allow aws --profile dev ec2 describe-instances --max-items 5
    allow aws s3 ls s3://shop
    allow aws sts get-caller-identity
    allow aws s3 cp s3://shop/a.txt /tmp/a.txt
    allow gcloud compute instances list --format json
    allow az vm show -g shop -n web
    allow terraform plan -out /tmp/plan
    allow terraform fmt -check
    allow fly status
    confirm:publish aws s3 sync docs s3://shop
    confirm:publish gcloud run deploy list
    confirm:publish terraform apply -auto-approve
    confirm:publish vercel --prod
    confirm:publish ansible-playbook site.yml
    confirm:destroy aws s3 rm --recursive s3://shop
    confirm:destroy aws ec2 terminate-instances --instance-ids i-1
    confirm:destroy aws s3 rb s3://shop --debug
    confirm:destroy az group delete -n shop
    confirm:destroy terraform apply -destroy
    confirm:destroy heroku apps:destroy shop
    confirm:destroy rclone sync docs remote:docs
    confirm:system aws secretsmanager get-secret-value --secret-id db
    confirm:system aws ssm get-parameter --name db --with-decryption
    confirm:system gcloud auth print-access-token
    confirm:system az storage account keys list
    confirm:system terraform output -raw password
    deny terraform -chdir=docs destroy
    deny aws configure get aws_secret_access_key
    deny aws s3 cp .env s3://shop
    deny aws iot-data get-thing-shadow --thing-name a ~/.hermes/config.yaml
    deny aws s3 sync . s3://shop
    deny aws s3api get-object --bucket shop --key a .env
    deny aws lambda invoke --payload fileb://.env out.json
    deny gsutil -m cp -r services gs://shop
    deny gcloud secrets create db --data-file=.env
    deny netlify deploy --dir services
  `,
  );
});
