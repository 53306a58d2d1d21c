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
    forall(namesake(Predicate),
           print_message(warning, format("~q has the name of a library predicate", [Predicate]))),
    statistics(errors, 0),
    statistics(warnings, 0).

% The compiler may autoload the library's, if it meets a call before the definition.
namesake(Module:Name/Arity) :-
    module_property(Module, file(File)),
    sub_atom(File, _, _, _, '/prolog/version_space'),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    predicate_property(elsewhere:Head, autoload(_)).
