// Formats all the code.
import { runPackage, rustfmt, setUpBuild } from "./setup.mjs";

setUpBuild();
rustfmt();
runPackage("@biomejs/biome", "biome", "check", "--write");
