"""Time the first list after a server's start, with the arrays' files in the cache and without them.

python -m perf.start_speed [--data FOLDER] [--copies 10] [--rounds N] [--page ADDRESS]

The page is asked for as soon as the server listens. The text index is there in both cases, as it is after an import.
The system's cache of files is warm.
"""

import argparse
import re
import socket
import statistics
import subprocess
import sys
import time

from perf.large_catalog import MANAGE, add_arguments, fetch, large_catalog


def time_a_start(page: str) -> tuple[float, float, str]:
    """Seconds until the page has come, from the launch and from when the server listens, and its heading."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    launched = time.perf_counter()
    command = [*MANAGE, "serve", "--port", str(address[1])]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _listens(address):
                if server.poll() is not None:
                    sys.exit("The server did not start.")
                time.sleep(0.01)
            listening = time.perf_counter()
            _, html = fetch(f"http://127.0.0.1:{address[1]}{page}")
            answered = time.perf_counter()
        finally:
            server.terminate()
    return answered - launched, answered - listening, " ".join(re.findall(r"<h1>([^<]*)", html)[0].split())


def _listens(address: tuple[str, int]) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--rounds", type=int, default=3, help="with the files. There is one start without them")
    parser.add_argument("--page", default="/papers/", help="such as /papers/?ask=how+to+prune+a+network")
    arguments = parser.parse_args()
    with large_catalog(arguments) as paper_count:
        from catalog.index import facet_file, text_store, vector_index  # these need Django to be set up
        from catalog.index.facet_index import store_facet_index

        text_store.update()
        files = (facet_file.FILE, vector_index.FILE)
        for file in files:
            file.delete()
        without = [time_a_start(arguments.page)]
        store_facet_index()  # the server may have been stopped before it had written them
        vector_index.current_vector_index()
        with_files = [time_a_start(arguments.page) for _ in range(arguments.rounds)]
        sizes = [f"{file.name} {file.path.stat().st_size / 1e6:.0f} MB" for file in files if file.path.exists()]
    print(f"{paper_count:,} papers; {', '.join(sizes)}; median seconds until {arguments.page} has come")
    for label, starts in (("without the files", without), ("with them", with_files)):
        launch, listening, headings = zip(*starts, strict=True)
        times = f"{statistics.median(launch):5.1f} from the launch, {statistics.median(listening):5.1f} from listening"
        print(f"  {label:18}{times}: {' / '.join(set(headings))}")


if __name__ == "__main__":
    main()
