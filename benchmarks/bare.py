"""The yardstick: a Flask page that makes one query, and one that durably commits one row."""

import argparse

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event, select
from waitress import create_server

db = SQLAlchemy()


class Row(db.Model):
    id = db.Column(db.Integer, primary_key=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    for option in ("--host", "--port", "--data"):
        parser.add_argument(option)
    options = parser.parse_args()
    app = Flask(__name__)
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{options.data}/bare.sqlite"
    db.init_app(app)
    page = app.jinja_env.from_string("<!doctype html><title>Bare</title><p>{{ row.id }}")

    @app.get("/")
    def read() -> str:
        return page.render(row=db.session.scalar(select(Row).filter_by(id=1)))

    @app.post("/")
    def write() -> str:
        db.session.add(Row())
        db.session.commit()
        return "Saved"

    with app.app_context():
        durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"
        event.listen(db.engine, "connect", lambda connection, _: connection.executescript(durable))
        db.create_all()
        write()
    server = create_server(app, host=options.host, port=options.port)
    print(f"http://{options.host}:{server.effective_port}", flush=True)
    server.run()


if __name__ == "__main__":
    main()
