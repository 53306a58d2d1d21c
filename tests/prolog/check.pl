/** <module> Loads every file of the pack and runs check/0

    swipl --on-warning=status -g main -t halt tests/prolog/check.pl

The exit status is not 0 if anything prints a warning.
*/

:- use_module(library(check)).
:- set_prolog_flag(on_error, status).
:- set_prolog_flag(on_warning, status).

:- prolog_load_context(directory, Tests),
   directory_file_path(Tests, '../../prolog', Library),
   forall(directory_member(Library, File, [recursive(true), extensions([pl])]),
          use_module(File, [])).

main :-
    check,
    statistics(errors, 0),
    statistics(warnings, 0).
