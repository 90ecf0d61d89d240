"""Builds a MIMIC-III folder on DuckDB and on a standalone Spark master with two workers, and compares the two.

Both read the same Parquet copy. Every process listens on 127.0.0.1 alone. Run it with `uv run --extra spark`.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyspark

PROJECT = Path(__file__).parents[1]
PROGRAMS = Path(sys.executable).parent
# The operators that bring rows to one place, and the metric that counts those rows.
GATHERING = {"BroadcastExchange": "number of output rows", "Exchange SinglePartition": "shuffle records written"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="MIMIC-III's tables as .csv or .csv.gz")
    parser.add_argument("--keep", type=Path, help="work in this new folder and keep it")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary:
        scratch = (arguments.keep or Path(temporary)).resolve()
        write_parquet(arguments.folder, scratch / "data")
        for name in [name for name in os.environ if name.startswith(("HAPI_", "DBT_", "SPARK_"))]:
            del os.environ[name]
        os.environ.update(
            HAPI_DATA=str(scratch / "data"),
            HAPI_DB=str(scratch / "on_duckdb.duckdb"),
            DBT_TARGET_PATH=str(scratch / "target"),
            DBT_LOG_PATH=str(scratch / "logs"),
        )
        timed("DuckDB build", scratch, "dbt", "build")
        with cluster(scratch):
            timed("Spark build", scratch, "dbt", "build", "--target", "spark")
            report_slowest_models(scratch / "target/run_results.json")
            report_plans(next((scratch / "events").iterdir()))
            export = json.dumps({"folder": str(scratch / "export"), "report_only": True})
            timed("export", scratch, "dbt", "run-operation", "export_build", "--target", "spark", "--args", export)
        timed("import", scratch, "hapi", "import", str(scratch / "export"), "--db", str(scratch / "on_spark.duckdb"))
        compare(scratch / "on_duckdb.duckdb", scratch / "on_spark.duckdb")


def write_parquet(source: Path, folder: Path) -> None:
    """With typed ids, times and numbers, as a warehouse has them."""
    folder.mkdir(parents=True)
    types = {"id": "bigint", "time": "timestamp", "date": "timestamp", "valuenum": "double"}
    for file in source.glob("*.csv*"):
        rows = duckdb.read_csv(file, all_varchar=True, header=True, sep=",", quotechar='"', escapechar='"')
        casts = [
            f'"{name}"::{next((to for end, to in types.items() if name.lower().endswith(end)), "text")} as "{name}"'
            for name in rows.columns
        ]
        size = 10_000 if "NOTE" in file.name.upper() else 500_000
        rows.select(", ".join(casts)).to_parquet(
            str(folder / f"{file.name.split('.')[0]}.parquet"), row_group_size=size
        )


def timed(name: str, scratch: Path, program: str, *arguments: str) -> None:
    started = time.perf_counter()
    done = subprocess.run([PROGRAMS / program, *arguments], cwd=PROJECT, capture_output=True, text=True)
    (scratch / f"{name}.txt").write_text(done.stdout + done.stderr, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{name} failed:\n{done.stdout[-3000:]}")
    print(f"{name}: {time.perf_counter() - started:.0f} s", flush=True)


@contextmanager
def cluster(scratch: Path) -> Iterator[None]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    master = f"spark://127.0.0.1:{port}"
    settings = {
        "spark.master.rest.enabled": "false",
        "spark.executor.memory": "4g",
        "spark.sql.shuffle.partitions": "8",
        "spark.sql.warehouse.dir": scratch / "warehouse",
        "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{scratch}/metastore;create=true",
        "spark.driver.extraJavaOptions": f"-Dderby.stream.error.file={scratch}/derby.log",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": scratch / "events",
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }
    (scratch / "events").mkdir()
    (scratch / "spark-defaults.conf").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    home = Path(pyspark.__file__).parent
    os.environ.update(SPARK_HOME=str(home), SPARK_CONF_DIR=str(scratch), SPARK_LOCAL_IP="127.0.0.1")
    os.environ.update(HAPI_SPARK_MASTER=master)

    with ExitStack() as running:

        def start(name: str, main_class: str, ready: str, *arguments: str) -> None:
            log = scratch / f"{name}.log"
            command = [home / "bin/spark-class", f"org.apache.spark.deploy.{main_class}", "--host", "127.0.0.1"]
            process = subprocess.Popen(
                [*command, "--webui-port", "0", *arguments],
                stdout=running.enter_context(log.open("w")),
                stderr=subprocess.STDOUT,
            )
            running.callback(process.wait)
            running.callback(process.terminate)
            deadline = time.monotonic() + 120
            while ready not in log.read_text():
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{name} did not start:\n{log.read_text()[-3000:]}")
                time.sleep(0.5)

        start("master", "master.Master", "ALIVE", "--port", str(port))
        for name in ("worker-1", "worker-2"):
            resources = ["--cores", "1", "--memory", "4g", "--work-dir", str(scratch / name)]
            start(name, "worker.Worker", "Successfully registered", *resources, master)
        yield


def report_slowest_models(run_results: Path) -> None:
    seconds = {step["unique_id"]: step["execution_time"] for step in json.loads(run_results.read_text())["results"]}
    slowest = Counter(seconds).most_common(8)
    print("slowest, four at a time:", ", ".join(f"{step.split('.', 2)[2]} {took:.0f} s" for step, took in slowest))


def report_plans(event_log: Path) -> None:
    """From the plans that ran: the most rows in one place, and how the workers shared the work."""
    operators: dict[int, str] = {}
    rows: Counter[int] = Counter()
    tasks: Counter[str] = Counter()
    largest_result = 0

    def note_operators(plan: dict[str, Any]) -> None:
        for operator, metric in GATHERING.items():
            if plan["simpleString"].startswith(operator):
                operators.update({m["accumulatorId"]: operator for m in plan["metrics"] if m["name"] == metric})
        for child in plan["children"]:
            note_operators(child)

    with event_log.open(encoding="utf-8") as lines:
        for event in map(json.loads, lines):
            if "sparkPlanInfo" in event:
                note_operators(event["sparkPlanInfo"])
            rows.update(dict(event.get("accumUpdates", [])))
            if event["Event"] == "SparkListenerTaskEnd" and "Task Metrics" in event:
                tasks[event["Task Info"]["Executor ID"]] += 1
                largest_result = max(largest_result, event["Task Metrics"]["Result Size"])
                updates = event["Task Info"]["Accumulables"]
                rows.update({update["ID"]: int(update["Update"]) for update in updates if update["ID"] in operators})
    for operator in GATHERING:
        most = max(rows[metric] for metric, name in operators.items() if name == operator)
        print(f"most rows in a {operator}: {most:,}")
    print(f"largest result sent to the driver: {largest_result / 1e6:.1f} MB; tasks by worker: {dict(tasks)}")


def compare(on_duckdb: Path, on_spark: Path) -> None:
    connection = duckdb.connect()
    for name, db in (("on_duckdb", on_duckdb), ("on_spark", on_spark)):
        quoted = str(db).replace("'", "''")
        connection.execute(f"attach '{quoted}' as {name} (read_only)")
    connection.execute("use on_duckdb")
    print(
        "rows read:",
        connection.sql("select table_name, rows_read from quality.build_info order by 2 desc limit 3").fetchall(),
    )
    differing = 0
    for view in ("labels.all_labels", "labels.malnutrition_v1", "evidence.note_mentions", "evidence.keyword_matches"):
        ours, theirs = f"(from {view})", f"(from on_spark.{view})"
        [(count,)] = connection.sql(f"select count(*) from {view}").fetchall()
        different = len(connection.sql(f"({ours} except all {theirs}) union all ({theirs} except all {ours})"))
        print(f"{view}: {count:,} rows, {different:,} differ")
        differing += different
    sys.exit(differing > 0)


if __name__ == "__main__":
    main()
